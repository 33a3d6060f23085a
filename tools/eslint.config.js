import js from "@eslint/js";
import globals from "globals";

// Paths are from the repository's root, where package.json runs eslint.
export default [
  { ignores: [".venv*/", "**/build/", "dist/", "site/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Names and comments come from people, and must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["tests/**", "examples/**"], languageOptions: { globals: globals.node } },
];
