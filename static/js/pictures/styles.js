// The styles of everything in this folder, fetched with the first module that needs them.

export const styled = new Promise((resolve) => {
  const link = document.createElement("link");
  link.onload = link.onerror = resolve;
  document.head.append(Object.assign(link, { rel: "stylesheet", href: document.body.dataset.pictureStyles }));
});
