// Whether this device's games are safe, and the one way in which a file leaves Casefile.
// It asks the top window, since on the phone alone the pages lie in a frame.

// Only the browsers of an iPhone or iPad have both.
export const isApple = () => "standalone" in top.navigator && top.navigator.maxTouchPoints > 0;
export const isOnHomeScreen = () => Boolean(top.navigator.standalone) || top.matchMedia("(display-mode: standalone)").matches;
// There a site's storage goes after a week unused.
export const isInAppleBrowser = () => isApple() && !isOnHomeScreen();

export function areGamesAtRisk() {
  if (top.phone) return top.phone.isKept === false || isInAppleBrowser();
  // A server knows a phone by a cookie, which goes with the address. A home network's addresses don't last.
  return !isSecureContext || /^(?!127\.|\[::1\])([\d.]+|\[.*\])$/.test(location.hostname);
}

/** The file that a reply is, if any. */
export function fileIn(headers, body) {
  const [, name] = /filename="(.+)"/.exec(new Headers(headers).get("Content-Disposition")) ?? [];
  return name ? new File([body], name, { type: "application/json" }) : null;
}

/** Gives "saved", "cancelled", "late" if it takes another tap, or "impossible". */
export async function saveFile(file) {
  if (!(isApple() && isOnHomeScreen())) {
    Object.assign(top.document.createElement("a"), { href: top.URL.createObjectURL(file), download: file.name }).click();
    return "saved";
  }
  // A download would save nothing here, or open a preview with no way back. Sharing needs HTTPS, and a tap just now.
  if (!top.navigator.canShare?.({ files: [file] })) return "impossible";
  try {
    await top.navigator.share({ files: [file] });
    return "saved";
  } catch (error) {
    return error.name === "AbortError" ? "cancelled" : "late";
  }
}
