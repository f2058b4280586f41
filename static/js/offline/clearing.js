// Removes this course from the device once its student has deleted their data or left.

import { clearStored, isCleared, mustClear, storageName } from "../site/storage.js";
import { canSave, copies, ownRegistration, post } from "./registration.js";

const { home } = document.documentElement.dataset;
const otherTabs = new BroadcastChannel(storageName("clearing"));

// What a tab holds in memory must go too. The mark keeps the reloaded page from saving itself.
otherTabs.onmessage = () => {
  clearStored();
  history.replaceState({ isCleared: true }, "");
  location.reload();
};

async function clear() {
  const registration = canSave && (await ownRegistration());
  if (registration) {
    post(registration, { clear: true });
    await registration.unregister();
  }
  otherTabs.postMessage("clear");
  if (canSave) await navigator.locks.request(copies.name, () => copies.deleteAll());
}

if (mustClear) {
  // Last, so that the next page finishes the work if this one is left too soon.
  clear().finally(() => {
    // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing over plain http
    document.cookie = `studyguide-clear=; Path=${home}; Max-Age=0`;
  });
} else if (isCleared) {
  history.replaceState(null, "");
}
