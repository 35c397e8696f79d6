import type { Call } from "../engine/pool";
import type { Look, Subject } from "../engine/types";
import type { Format } from "./offers";

const MS_TO_DOWNLOAD = 60_000;

/** Letters, digits and hyphens, which every file system takes. */
function fileStem(title: string): string {
  return (title.match(/[\p{L}\p{N}]+/gu) ?? []).join("-").toLowerCase().slice(0, 60);
}

/** Returns the name of the file. */
export async function download(
  call: Call,
  name: string,
  subject: Subject,
  format: Format,
  look: Look,
): Promise<string> {
  const bytes = await call("save", subject, format[1], look);
  return saveAs(look.title, `${name}.${format[2]}`, bytes as Uint8Array<ArrayBuffer>);
}

/** The title goes before the name, and that is returned. */
export function saveAs(title: string, name: string, contents: BlobPart): string {
  const link = document.createElement("a");
  link.download = [fileStem(title), name].filter(Boolean).join("-");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), MS_TO_DOWNLOAD);
  return link.download;
}
