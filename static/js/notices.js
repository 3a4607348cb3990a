// Asks the browser for a push subscription, or says why it cannot have one.
(() => {
  const form = document.getElementById("turn-on");
  if (!form) return;

  function show(state) {
    for (const part of document.querySelectorAll("[data-when]")) {
      part.hidden = !part.dataset.when.split(" ").includes(state);
    }
  }

  async function state() {
    // Only iOS has `standalone` together with a touch screen.
    const inATabOnIos = navigator.standalone === false && navigator.maxTouchPoints > 0;
    if (inATabOnIos) return "ios";
    if (!("serviceWorker" in navigator && "PushManager" in window)) return "unable";
    if (Notification.permission === "denied") return "blocked";
    const worker = await navigator.serviceWorker.getRegistration();
    const subscribed = await worker?.pushManager.getSubscription();
    return subscribed && form.hasAttribute("data-known") ? "on" : "off";
  }

  async function subscribe() {
    await navigator.serviceWorker.register(form.dataset.worker);
    const { pushManager } = await navigator.serviceWorker.ready;
    // One that is there may have been another account's, or made for another key.
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.siteKey });
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("button");
    button.disabled = true;
    try {
      // First, since Safari asks only in direct answer to a tap.
      if (await Notification.requestPermission() !== "granted") return show(await state());
      const { endpoint, keys } = (await subscribe()).toJSON();
      for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
      form.submit();
    } catch {
      show("failed");
    } finally {
      button.disabled = false;
    }
  });

  state().then(show, () => show("unable"));
})();
