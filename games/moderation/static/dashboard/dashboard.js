// A long chat opens at the reported message, or else at its end.
addEventListener("load", () => {
  const chat = document.querySelector(".k-chat");
  const line = chat?.querySelector(".k-reported") ?? chat?.lastElementChild;
  if (line) chat.scrollTop = line.offsetTop - chat.clientHeight / 2;
});
