"use strict";

function reading(name, value) {
  if (value === null) return "\u2013";
  if (name === "flagged") {
    return value.toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });
  }
  const style = ["recall", "precision"].includes(name) ? "percent" : "decimal";
  return value.toLocaleString("en", { style, maximumFractionDigits: 1 });
}

function remark(choice, budget) {
  return [
    choice.alerts_per_day > budget && "No threshold raises so few alerts. This is the strictest.",
    choice.is_own && "This is its threshold now, so there is nothing to run.",
    choice.is_cheapest && "No threshold costs less.",
    choice.logged_days && `Alerts a day are counted on the last ${choice.logged_days} logged days.`,
    !choice.is_champion &&
      `It is not the champion, so score with --detector ${choice.detector} to use it.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function connectThreshold() {
  const part = (name) => document.getElementById(`threshold-${name}`);
  const [menu, slider, budget, command, copy] = ["detector", "step", "budget", "command", "copy"].map(part);
  if (!menu) return;
  const charts = [views["threshold-recall"], views["threshold-cost"]].filter(Boolean);
  let choices;

  const show = (step, typedBudget = "") => {
    const choice = choices[step];
    slider.value = step;
    slider.setAttribute("aria-valuetext", choice.threshold);
    if (budget && !typedBudget) budget.value = "";
    for (const output of document.querySelectorAll("[data-reading]")) {
      output.value = reading(output.dataset.reading, choice[output.dataset.reading]);
    }
    // A number prints with as many digits as bring it back exactly.
    command.textContent = `fraudsql threshold ${choice.threshold} --detector ${choice.detector} ${command.dataset.flags}`;
    copy.textContent = "Copy";
    part("remark").textContent = remark(choice, parseFloat(typedBudget));
    for (const view of charts) view.signal("threshold", choice.threshold).resize().runAsync();
  };
  const jumpTo = (mark) => show(choices.findIndex((choice) => choice[mark]));
  const load = () => {
    choices = toRows(embedded.choices[menu.value]);
    for (const view of charts) view.data("rows", toRows(embedded.choices[menu.value]));
    slider.max = choices.length - 1;
    jumpTo("is_own");
  };

  menu.addEventListener("change", load);
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  part("reset").addEventListener("click", () => jumpTo("is_own"));
  part("cheapest")?.addEventListener("click", () => jumpTo("is_cheapest"));
  budget?.addEventListener("input", () => {
    if (budget.value === "") return;
    const last = choices.findLastIndex((choice) => choice.alerts_per_day <= budget.valueAsNumber);
    show(Math.max(last, 0), budget.value);
  });
  copy.addEventListener("click", async () => {
    // Where the browser refuses the clipboard, the text stays selected for the reader to copy.
    getSelection().selectAllChildren(command);
    await navigator.clipboard.writeText(command.textContent);
    copy.textContent = "Copied";
  });
  load();
}
