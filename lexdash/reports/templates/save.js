// The PNG and SVG buttons beside each plot's heading. The picture is made in the browser.
window.savePlot ??= (event) => {
  const button = event.target.closest("button[data-format]");
  if (!button) return;
  let block = button;
  while (!block.querySelector(".js-plotly-plot")) block = block.parentElement;
  const plot = block.querySelector(".js-plotly-plot");
  const { format, name } = button.dataset;
  const size = { width: plot.clientWidth, height: plot.clientHeight };
  Plotly.downloadImage(plot, { format, filename: name, ...size, scale: format == "png" ? 3 : 1 });
};
document.addEventListener("click", window.savePlot);
