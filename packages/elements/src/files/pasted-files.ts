/**
 * The files to attach from a paste, or none if it is meant as text. Spreadsheets and word processors add a picture of
 * their text. But a web page adds an image's address and tag, and a file manager the file's name.
 */
export function pastedFiles(data: Pick<DataTransfer, "getData"> & { files: Iterable<File> }): File[] {
  const files = [...data.files];
  const [first, second] = files;
  const text = data.getData("text/plain").trim().normalize();
  const markup = data.getData("text/html");
  if (!text || second || !first?.type.startsWith("image/")) return files;
  if (markup) return markup.replace(/<[^<>]*>/g, "").trim() ? [] : files;
  // Finder may hide the extension.
  const name = first.name.normalize();
  return text.endsWith(name) || name.startsWith(`${text}.`) || /^(file|https?):\S+$/.test(text) ? files : [];
}
