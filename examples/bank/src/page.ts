import { deviceId, holdLoginTiming, type StillmeClient, start } from "@stillme/sdk/browser";
import { call, showLockScreen, signOut, stepUp } from "./calls.js";
import { element, onSubmit } from "./dom.js";
import { showRanking } from "./ranking.js";

let stillme: StillmeClient | undefined;
const fetchToken = () => call<{ url: string; token: string }>("token");

async function openAccount(): Promise<void> {
  stillme = start({
    ...(await fetchToken()),
    renewToken: async () => (await fetchToken()).token,
    onState({ state }) {
      element("state").textContent = state;
      if (state === "CHALLENGE" || state === "LOCK") showLockScreen();
    },
    onSignals(signals) {
      element("signals").textContent = Object.entries(signals)
        .map((pair) => pair.join(": "))
        .join(" · ");
    },
    onError: console.warn,
  });
  showBalance(await call("balance"));
  await showRanking();
  element("login").hidden = true;
  element("account").hidden = false;
}

function showBalance({ balance }: { balance: number }): void {
  element("balance").textContent = `€${balance}`;
}

const consent = element<HTMLInputElement>("consent");
consent.addEventListener("change", () => holdLoginTiming({ consent: consent.checked }));
holdLoginTiming({ consent: consent.checked });

onSubmit("login", async (fields) => {
  await call("login", {
    user: fields.get("user"),
    password: fields.get("password"),
    device: deviceId(),
    consent: consent.checked,
  });
  await openAccount();
  return "";
});

onSubmit("transfer", async (fields) => {
  showBalance(await call("transfer", { amount: Number(fields.get("amount")) }));
  return "Sent.";
});

onSubmit("finish-learning", async () => {
  await stillme?.flush();
  return (await call<{ message: string }>("finish-learning")).message;
});

onSubmit("step-up", async (fields) => {
  await stepUp(String(fields.get("password")));
  return "";
});

element("logout").addEventListener("click", () => {
  stillme?.stop();
  void signOut();
});
element("lock").addEventListener("cancel", (event) => event.preventDefault());

// After a reload, the bank's cookie still names the session. Without one, the login form stays.
openAccount().catch(() => {});
