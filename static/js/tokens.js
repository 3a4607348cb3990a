// Gives each submission a token, by which the server tells a repeat from a new submission.
(() => {
  // randomUUID does not exist over plain HTTP.
  const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  // What htmx sends keeps its token until it is answered, so that a retry is a repeat.
  const unanswered = new Map();
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "post") return;
    const sent = [...detail.formData].filter(([name]) => name !== "csrfmiddlewaretoken");
    detail.content = JSON.stringify([detail.path, sent]);
    if (!unanswered.has(detail.content)) unanswered.set(detail.content, newToken());
    detail.formData.set("token", unanswered.get(detail.content));
  });
  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    if (xhr.status && xhr.status < 500) unanswered.delete(requestConfig.content);
  });

  // A plain form keeps its page's token until the page is shown again, as by Back.
  let pageToken = newToken();
  document.addEventListener("formdata", ({ target, formData }) => {
    if (target.getAttribute("method") === "post" && !target.hasAttribute("hx-post")) {
      formData.set("token", pageToken);
    }
  }, true);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    pageToken = newToken();
    unanswered.clear();
  });
})();
