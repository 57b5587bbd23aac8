// Sends `data` to the server, then says so on the page.
globalThis.store = async (data) => {
  await globalThis.effect(data);
  const status = Object.assign(document.createElement("p"), { role: "status", textContent: "Stored" });
  document.body.append(status);
};
