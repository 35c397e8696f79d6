import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** Base64 hides repeats from a server's compression, so the module is packed first. With xz it is a quarter smaller than with gzip. */
function packedModule(): Plugin {
  const name = "virtual:packed-engine";
  return {
    name,
    resolveId: (id) => (id === name ? `\0${name}` : undefined),
    load(id) {
      if (id !== `\0${name}`) return undefined;
      const module = readFileSync(new URL("generated/engine_bg.wasm", import.meta.url));
      const packed = execFileSync("xz", ["-6e", "--check=crc32"], { input: module, maxBuffer: module.length });
      return `export default "${packed.toString("base64")}";`;
    },
  };
}

export default defineConfig({
  plugins: [packedModule(), viteSingleFile()],
  build: { modulePreload: false, rolldownOptions: { checks: { bundlerTimings: false } } },
});
