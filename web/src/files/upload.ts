import { refusal } from "../engine/trouble";

const MOST_BYTES = 256 * 2 ** 20;

/** The bytes of a file that the user has chosen. It fails with a `Trouble`. */
export async function uploaded(file: File): Promise<Uint8Array> {
  if (file.size > MOST_BYTES) throw refusal(`${file.name} is too large for this page: the limit is 256 MiB`);
  return file.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => Promise.reject(refusal(`${file.name} is no file that can be read`)),
  );
}
