/** Hand `content`, a string or a Blob, to the user as a file. */
export function download(name, content, type) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  // Safari reads the blob only once the user has answered its prompt.
  setTimeout(() => URL.revokeObjectURL(link.href), 300000);
}
