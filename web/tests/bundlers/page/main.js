// Loads the entry point that the address names, and writes into the page what came of it.

const ENTRIES = {
  runtime: () => import("waymesh/runtime"),
  core: () => import("waymesh"),
  tools: () => import("waymesh/tools"),
};

const { init, NavMesh } = await ENTRIES[location.search.slice(1)]();
try {
  await init();
  // Only the WebAssembly knows that this is no mesh.
  NavMesh.fromBytes(new Uint8Array(8));
} catch (error) {
  document.body.textContent = error.name === "WaymeshError" ? "loaded" : String(error);
}
