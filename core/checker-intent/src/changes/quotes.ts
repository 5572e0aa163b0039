/** Whether one message holds the quote, whatever its case, spacing and quotation marks. `...` is any stretch. */
export function isQuoted(quote: string, messages: readonly string[]): boolean {
  const parts = plain(quote)
    .split("...")
    .map((part) => part.trim())
    .filter(Boolean);
  return parts.length > 0 && messages.some((message) => holdsInOrder(plain(message), parts));
}

function holdsInOrder(text: string, parts: readonly string[]): boolean {
  let from = 0;
  return parts.every((part) => {
    const at = text.indexOf(part, from);
    from = at + part.length;
    return at >= 0;
  });
}

function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/["'`\p{Pi}\p{Pf}„‚]/gu, "")
    .replace(/\s+/g, " ");
}
