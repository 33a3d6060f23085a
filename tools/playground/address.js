// The address's fragment says all that is shown, so that a reload shows it again.
//
//   #match  #scoresheet  #box  #records&game=3  #replay=PACKED  #position=LINE
//
// `show=replay` or `show=review` opens that game's page, and `at` is the place in it.

/** Where a page's links lead. */
export const HOME = location.origin + location.pathname;

export const address = () => new URLSearchParams(location.hash.slice(1));

/**
 * The present fragment with some keys changed, or with `null` taken out.
 *
 * @param {Record<string, string | null>} changes
 */
export function changed(changes) {
  const params = address();
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) params.delete(key);
    else params.set(key, value);
  }
  return `#${params.toString().replace(/=(?=&|$)/g, "")}`;
}
