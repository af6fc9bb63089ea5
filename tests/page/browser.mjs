// Starts a browser that is installed already, and keeps it off the network.

import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

// Unlike `import`, this looks in NODE_PATH, where scripts/test-page puts the packages.
export const require = createRequire(import.meta.url);
const puppeteer = require("puppeteer-core");

const onPath = (names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();

export function launch(name, { isDark = false } = {}) {
  if (name === "firefox") {
    const extraPrefsFirefox = {
      "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1,
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "network.proxy.type": 0,
    };
    return puppeteer.launch({
      browser: "firefox",
      executablePath: onPath(["firefox-esr", "firefox"]),
      extraPrefsFirefox,
    });
  }
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    `--blink-settings=preferredColorScheme=${isDark ? 0 : 1}`,
  ];
  // Chromium refuses to start its sandbox as root.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath: onPath(["chromium", "google-chrome"]), pipe: true, args });
}
