import assert from "node:assert/strict";
import { button, command, pageTest, sample, saved, sees, shownCommand, trainStack, upload } from "./harness.js";

for (const cores of [1, 3]) {
  pageTest(
    `the stack on ${cores} workers equals the command's`,
    "view=stack&probabilities=1",
    async (page) => {
      await trainStack(page);
      assert.deepEqual(await saved(page), command("predict train.csv test.csv --probabilities"));
      for (const name of [
        "Weight",
        "Mean importance",
        "Importance, by learner",
        "Correlation of out-of-fold predictions",
        /log loss in the first fold/,
        /Three questions deep/,
      ]) {
        await page.getByRole("img", { name, exact: true }).waitFor();
      }
    },
    { cores: cores },
  );
}

pageTest("the article's stack shows its second level whole", "view=stack&preset=article", async (page) => {
  await trainStack(page);
  assert.equal(await page.getByRole("group", { name: "The second level, whole" }).locator("tbody tr").count(), 32);
  assert.deepEqual(await saved(page), command("predict train.csv test.csv --model article-stack"));
});

pageTest("learners and their settings can be picked", "view=stack&preset=vote", async (page) => {
  await page.getByText("Learners and settings").click();
  await page.getByRole("checkbox", { name: "AdaBoost" }).check();
  await page.getByRole("group", { name: "SVC" }).getByLabel("Kernel").selectOption("0");
  await page.getByRole("combobox", { name: "Vote" }).selectOption("majority");
  await trainStack(page);
  const line = await shownCommand(page);
  assert.match(line, /adaboost.*kernel=0.*--vote majority/);
  assert.deepEqual(await saved(page), command(line));
});

for (const table of ["titanic", "penguins"]) {
  pageTest(
    `every model gives the command's probabilities on ${table}`,
    `view=compare&probabilities=1&sample=${table}`,
    async (page) => {
      const models = await page.getByRole("radio").all();
      assert.equal(models.length, table === "titanic" ? 17 : 15);
      for (const model of models) {
        await model.check();
        const line = await shownCommand(page);
        assert.deepEqual(await saved(page), command(line, { "train.csv": sample(table) }), line);
      }
    },
  );
}

pageTest(
  "Compare agrees with the command, and its threshold carries into the download",
  "view=compare&model=logistic",
  async (page) => {
    await page.getByTestId("compare").click();
    const { models, verdict } = JSON.parse(command("compare train.csv --json"));
    assert.deepEqual(await page.getByTestId("verdict").getByRole("listitem").first().innerText(), verdict[0]);
    const shown = await page.locator(".standings tbody td:first-of-type").allInnerTexts();
    assert.deepEqual(
      shown,
      models.map(({ accuracy }) => `${(100 * accuracy).toFixed(1)}%`),
    );
    await sees(page, "on 418 new rows like these");
    await page.getByRole("slider", { name: "Decision threshold" }).fill("0.2");
    assert.deepEqual(await saved(page), command("predict train.csv test.csv --model logistic --threshold 0.2"));
    await page.getByText("Its surest mistakes").click();
    await sees(page, "Allison");
    await page.getByText("The columns that it relies on").click();
    await button(page, "Shuffle and measure").click();
    await page.getByRole("img", { name: "Accuracy lost" }).waitFor();
  },
);

pageTest(
  "editing a row changes the answers, and the leak never reaches a download",
  "view=compare&model=random-forest",
  async (page) => {
    await page.getByTestId("explain").click();
    await sees(page, "✗ Pclass is not used");
    const before = await page.getByTestId("answers").innerText();
    await page.getByLabel("Sex", { exact: true }).fill("female");
    await page.waitForFunction((old) => document.querySelector('[data-testid="answers"]').innerText !== old, before);
    await page.getByLabel("Age", { exact: true }).fill("old");
    await sees(page, "The value of “Age” cannot be read");
    await page.getByLabel("Repeat the article's mistake").check();
    await sees(page, /7[67]\d of 891/);
    assert.deepEqual(await saved(page), command("predict train.csv test.csv --model random-forest"));
  },
);

pageTest("model files pass between the page and the command", "view=stack", async (page) => {
  await button(page, "More").click();
  assert.deepEqual(await saved(page, button(page, "Save the model")), command("train train.csv"));
  const files = { "train.csv": sample("penguins"), "birds.csv": sample("penguins") };
  const model = command("train train.csv --model svc", files);
  await button(page, "More").click();
  await upload(page, "model-file", "cut.lifeboat", model.subarray(0, 99));
  await sees(page, "cut.lifeboat is damaged");
  await button(page, "More").click();
  await upload(page, "model-file", "birds.lifeboat", model);
  await page
    .getByLabel("Predict another file")
    .setInputFiles({ name: "birds.csv", mimeType: "text/csv", buffer: sample("penguins") });
  assert.deepEqual(await saved(page), command(await shownCommand(page), { ...files, "birds.lifeboat": model }));
});

pageTest(
  "Compare judges and downloads the stack that the user built",
  'view=compare&learners=[{"kind":"tree","settings":[["depth",1]]}]',
  async (page) => {
    await page.getByTestId("compare").click();
    await page.getByTestId("verdict").waitFor();
    const scores = (await page.locator(".standings tbody td:first-of-type").allInnerTexts()).map(parseFloat);
    assert.ok(scores.at(-1) < 79 && Math.max(...scores) > 82, String(scores));
    assert.deepEqual(await saved(page), command("predict train.csv test.csv --learner tree:depth=1"));
  },
);
