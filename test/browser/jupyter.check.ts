import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { writeAtomically } from "#lib/io/atomic.js";
import { VEGA_LITE } from "#lib/notebook/display/chart.js";
import { FOLDERS, notebookFiles, ROOT } from "#lib/notebook/project.js";
import { runNotebooks } from "#lib/notebook/runner/run.js";
import { IMPORTS, notebookOf, outputsOf, project, read, WORDS } from "../notebook/fixtures.js";
import { expectSliderRedraws, openPage, PICTURES } from "./browser.js";

const SAMPLE = notebookOf(
  `${IMPORTS} const words = ${JSON.stringify(WORDS)};`,
  `show(md\`Words: \${words}; as code: \${words.map(code)}.\`); show(words.map((word) => ({ word })));`,
  `show({ data: { values: [1, 2, 3].map((n) => ({ n })) }, mark: "bar", encoding: { x: { field: "n" } },
    params: [{ name: "most", value: 2, bind: { input: "range", min: 1, max: 3, step: 1 } }],
    transform: [{ filter: "datum.n <= most" }] });`,
);
const LONG = notebookOf(
  `import { clEigenwords, findDataset, loadCorpus } from "eigenwords";
   const corpus = await loadCorpus(await findDataset());`,
  "for (let seed = 1; ; seed++) await clEigenwords(corpus, { seed, steps: 100 });",
  'console.log("The rest of Run All");',
);
const AFTERWARDS = `const before = process.cpuUsage();
  await new Promise((resume) => setTimeout(resume, 3000));
  const busy = process.cpuUsage(before).user > 300_000;
  const model = await clEigenwords(corpus, { dim: 10 });
  console.log(["busy", busy, "fitted", model.dim].join(" "));`;
LONG.cells.push({ ...notebookOf(AFTERWARDS).cells[0], id: "afterwards" });

/** Draw every cell, also those out of sight, and do not offer news. */
const SETTINGS = {
  "notebook-extension/tracker": { windowingMode: "none" },
  "apputils-extension/notification": { fetchNews: "false", checkForUpdates: false },
};

const options = project({ "sample.ipynb": SAMPLE, "long.ipynb": LONG });
const files = notebookFiles(FOLDERS.notebooks);
const folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTERLAB_SETTINGS_DIR"];
const env = { ...process.env, ...Object.fromEntries(folders.map((name) => [name, join(options.top, name)])) };
let lab: ChildProcess;
let address: URL;

beforeAll(async () => {
  cpSync(FOLDERS.notebooks, options.notebooks, { recursive: true });
  for (const [plugin, settings] of Object.entries(SETTINGS)) {
    const path = join(env.JUPYTERLAB_SETTINGS_DIR, "@jupyterlab", `${plugin}.jupyterlab-settings`);
    await writeAtomically(path, JSON.stringify(settings));
  }
  const flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", `--notebook-dir=${options.top}`];
  lab = spawn(process.execPath, [join(ROOT, "dist/lib/notebook/lab.js"), ...flags], { env });
  let log = "";
  lab.stderr.on("data", (text) => {
    log += text;
  });
  address = new URL(await vi.waitUntil(() => /http:\/\/127\.0\.0\.1:\d+\S*token=\w+/.exec(log)?.[0], 120_000));
});

afterAll(async () => {
  if (lab.kill()) await once(lab, "exit");
});

async function open(file) {
  const { page, refused } = await openPage(address.origin);
  await page.goto(`${address.origin}/lab/workspaces/${file.replace(".", "-")}/tree/notebooks/${file}${address.search}`);
  await page.getByText("TypeScript (eigenwords) | Idle").waitFor();
  const menu = async (name, item) => {
    await page.getByRole("menuitem", { name, exact: true }).click();
    await page.locator(".lm-Menu").getByText(item, { exact: true }).click();
  };
  const prompts = () => page.locator(".jp-CodeCell .jp-InputPrompt").allTextContents();
  const runAll = async () => {
    await menu("Edit", "Clear Outputs of All Cells");
    await menu("Run", "Run All Cells");
    await expect.poll(async () => /^\[1\](?!.*\*)/.test((await prompts()).join("")), { timeout: 800_000 }).toBe(true);
    expect(
      await page.locator("[data-mime-type$=stderr], .jp-RenderedText[data-mime-type*=vega]").allInnerTexts(),
    ).toEqual([]);
    expect(await prompts()).toEqual((await prompts()).map((_, at) => `[${at + 1}]:`));
  };
  const close = async () => {
    await menu("Kernel", "Shut Down Kernel");
    await page.getByText("No Kernel").first().waitFor();
    expect(refused).toEqual([]);
    await page.close();
  };
  return { page, menu, runAll, close };
}

async function expectWordsAsText(page) {
  const listed = WORDS.join(", ");
  const prose = page.locator(".jp-OutputArea .jp-RenderedMarkdown");
  await expect.poll(() => prose.allInnerTexts()).toEqual([`Words: ${listed}; as code: ${listed}.`]);
  expect(await page.locator(".jp-OutputArea td").allInnerTexts()).toEqual(WORDS);
  expect(await page.locator(".jp-OutputArea :is(mjx-container, .jp-RenderedMarkdown a)").count()).toBe(0);
}

async function moveSliders(page) {
  for (const slider of await page.locator(".vega-embed input[type=range]").all()) {
    const canvas = slider.locator("xpath=ancestor::*[contains(@class, 'vega-embed')]").locator("canvas");
    await expectSliderRedraws(slider, () => canvas.evaluate((element) => element.toDataURL()));
  }
}

test("opened untrusted, and again after Run All, a chart shows, its slider works and words stay text", async () => {
  expect(await runNotebooks({ ...options, names: ["sample"], update: true })).toBe(true);
  const { page, runAll, close } = await open("sample.ipynb");
  const expectWorking = async () => {
    await page.locator(".vega-embed input[type=range]").waitFor();
    await moveSliders(page);
    await expectWordsAsText(page);
  };
  await page.locator("[data-icon='ui-components:not-trusted']").waitFor();
  await expectWorking();
  await page.screenshot({ path: join(PICTURES, "lab-untrusted.png") });
  await runAll();
  await expectWorking();
  await close();
});

test("a long fit shows a bar; an interrupt stops its threads and the rest of Run All, and the kernel goes on", async () => {
  const { page, menu, close } = await open("long.ipynb");
  await menu("Run", "Run All Cells");
  const cells = page.locator(".jp-CodeCell");
  await cells.nth(1).locator("progress").waitFor();
  await page.screenshot({ path: join(PICTURES, "lab-progress.png") });
  await menu("Kernel", "Interrupt Kernel");
  await page.getByText("Interrupted.").waitFor();
  await page.getByText("TypeScript (eigenwords) | Idle").waitFor();
  // To cancel the rest of Run All, tslab aborts every cell that arrives soon after a failure.
  await page.waitForTimeout(1000);
  await cells.last().locator(".cm-content").click();
  await menu("Run", "Run Selected Cell and Do not Advance");
  await expect.poll(() => cells.last().locator(".jp-OutputArea").innerText()).toMatch(/busy false fitted 10/);
  expect(await cells.nth(2).locator(".jp-OutputArea-output").count()).toBe(0);
  expect(await page.locator("progress").count()).toBe(0);
  await close();
});

test.each(files)("%s passes nbformat, and nbconvert executes it", (file) => {
  const validate = "import nbformat, sys; nbformat.validate(nbformat.read(sys.argv[1], 4))";
  const call = (command, ...args) =>
    execFileSync(command, args, { env: { ...env, JUPYTER_PATH: join(ROOT, "lib/notebook/jupyter") }, stdio: "pipe" });
  call("python3", "-c", validate, join(FOLDERS.notebooks, file));
  call(
    "jupyter-nbconvert",
    "--execute",
    "--to=notebook",
    `--output-dir=${options.runs}`,
    join(options.notebooks, file),
  );
  call("python3", "-c", validate, join(options.runs, file));
  expect(outputsOf(JSON.parse(read(options.runs, file))).some(({ data }) => data?.[VEGA_LITE])).toBe(true);
});

test.each(files)("%s runs by Run All in JupyterLab, which draws its charts", async (file) => {
  const { page, runAll, close } = await open(file);
  await runAll();
  const charts = page.locator(".jp-RenderedVegaCommon5");
  expect(await charts.count()).toBeGreaterThan(0);
  await expect.poll(() => charts.locator("canvas").count()).toBe(await charts.count());
  expect(await page.locator("mjx-merror").allInnerTexts()).toEqual([]);
  await moveSliders(page);
  await charts.last().scrollIntoViewIfNeeded();
  await page.screenshot({ path: join(PICTURES, file.replace(/(.*)\.ipynb/, "lab-$1.png")) });
  await close();
});
