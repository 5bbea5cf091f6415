/** Takes the manual's screenshot, to the path that is its argument. */

import * as path from "node:path";
import { openBrowser } from "./harness/browser";
import { CodeServer } from "./harness/codeServer";
import { block, Project } from "./harness/project";
import { Workbench } from "./harness/workbench";

const FILES = {
  "cart.py": `from dataclasses import dataclass

from pricing import shipping


@dataclass
class Cart:
    prices: list[int]
    zone: str

    def total(self):
        cents = sum(self.prices)
        fee = shipping(
            cents,
            self.zone,
        )
        return cents + fee
`,
  "pricing.py": `RATES = {"DE": 490, "FR": 690}


def shipping(cents, zone):
    # Large orders ship free.
    if cents >= 5000:
        return 0
    return RATES.get(zone, 1290)


def gift_wrap(items):
    return 250


def return_label(order):
    return 250
`,
};

const REPLY = [
  block(
    "pricing.py",
    "def shipping(cents, zone):\n    # Free shipping for big orders\n    if cents >= 5000:\n        return 0\n",
    "def shipping(cents, zone, member):\n    # Free shipping for big orders\n    if member or cents >= 5000:\n        return 0\n",
  ),
  block("pricing.py", "    return 250\n", "    return 250 * len(items)\n"),
  block(
    "cart.py",
    "prices: list[int]\nzone: str\n",
    "prices: list[int]\nzone: str\nmember: bool\n",
  ),
  block(
    "cart.py",
    "        fee = shipping(cents, self.zone)\n",
    "        fee = shipping(cents, self.zone, self.member)\n",
  ),
].join("");

const LOOK = {
  "workbench.colorTheme": "Dark Modern",
  "editor.fontSize": 13,
  "editor.occurrencesHighlight": "off",
  "editor.renderLineHighlight": "none",
};

async function main(target: string | undefined): Promise<void> {
  const codeServer = new CodeServer();
  const project = new Project(path.join(codeServer.home, "shop"));
  project.write(FILES);
  const address = await codeServer.start(LOOK, ["--disable-workspace-trust"]);
  const browser = await openBrowser({ width: 1600, height: 650 });
  try {
    const code = new Workbench(project);
    await code.open(browser, address);
    await code.review(REPLY);
    await widenSideBar(code, 100);
    await code.diff.locator(".mtk1 ~ [class^=mtk]:not(.mtk1)").first().waitFor();

    await code.row("3. Cart").click();
    await code.page.getByText("Ln 10, Col 1").waitFor();
    await code.page.mouse.move(0, 0);
    await code.diff.locator(".scrollbar.horizontal.visible").first().waitFor({ state: "detached" });
    await code.page.screenshot({ path: target });
  } finally {
    await browser.browser()?.close();
    await codeServer.stop();
  }
}

async function widenSideBar({ page, sideBar }: Workbench, pixels: number): Promise<void> {
  const edge = await sideBar.evaluate((element) => element.getBoundingClientRect().right);
  await page.mouse.move(edge, 500);
  await page.mouse.down();
  await page.mouse.move(edge + pixels, 500);
  await page.mouse.up();
}

void main(process.argv[2]);
