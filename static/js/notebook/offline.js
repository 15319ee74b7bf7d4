// Asks the service worker to keep this notebook's page. Browsers have one only over HTTPS or on localhost.
navigator.serviceWorker?.ready.then(({ active }) => active.postMessage(location.pathname));
