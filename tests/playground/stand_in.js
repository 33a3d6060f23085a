// Takes the place of the playground's worker, and has the test's own Python do its work. So a page
// opens at once, where Pyodide takes seconds.

const host = `/host/${Math.random()}`;
const plain = (_, value) => (value instanceof Uint8Array ? [...value] : value);

addEventListener("message", ({ data: { id, method, given } }) => {
  const request = new XMLHttpRequest();
  request.open("POST", host, false); // one at a time, as in the real worker
  request.send(JSON.stringify([method, given], plain));
  postMessage({ id, result: JSON.parse(request.responseText) });
});
