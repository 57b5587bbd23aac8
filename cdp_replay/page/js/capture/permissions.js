// Reports the permissions that the site has, or is given during the recording, by the names that CDP grants them by.
(() => {
  const NAMES = {
    geolocation: "geolocation",
    notifications: "notifications",
    "clipboard-read": "clipboardReadWrite",
    camera: "videoCapture",
    microphone: "audioCapture",
  };
  if (window !== top || !location.protocol.startsWith("http")) return;

  for (const [name, permission] of Object.entries(NAMES)) {
    navigator.permissions?.query({ name: /** @type {PermissionName} */ (name) }).then(
      (status) => {
        status.onchange = () => status.state === "granted" && cdpReplay.send({ permission });
        if (status.state === "granted") cdpReplay.send({ permission });
      },
      () => {},
    );
  }
})();
