declare module "virtual:packed-engine" {
  /** The WebAssembly module, packed by xz and in Base64. */
  const packed: string;
  export default packed;
}
