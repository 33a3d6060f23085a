export const $ = (selector) => document.querySelector(selector);

/** GET, or POST if there is a body. A refusal is thrown, with the server's sentence. */
export async function ask(path, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, body ? post : { cache: "no-store" }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

export function complain(error) {
  $("#error").textContent = error?.message ?? "";
}
