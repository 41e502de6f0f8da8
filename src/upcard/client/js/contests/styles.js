// Like the modules that import this, their styles are no part of a first visit.

import { element } from "../dom.js";

await new Promise((done) => {
  const { href } = new URL("../../css/table-contests.css", import.meta.url);
  const styles = element("link", { rel: "stylesheet", href });
  document.head.append(Object.assign(styles, { onload: done, onerror: done }));
});
