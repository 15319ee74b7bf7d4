// Starts the server's service worker. Browsers have one only over HTTPS or on localhost.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
if (document.body.matches(".notebook")) navigator.serviceWorker?.ready.then(({ active }) => active.postMessage(location.pathname));
