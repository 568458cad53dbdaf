// The choices that are left blank follow what the server suggests. The form works without this.
document.getElementById("new-tournament").addEventListener("htmx:oobAfterSwap", ({ currentTarget: form }) => {
  const { suggestedSettings, boards, name, listExample, listHelp } = document.getElementById("picked").dataset;
  form.querySelector("[name=system][value='']").dataset.settings = suggestedSettings;
  form.elements.boards.dataset.suggested = boards;
  form.elements.name.placeholder = name;
  form.elements.players.placeholder = listExample;
  document.getElementById("id_players_helptext").textContent = listHelp;
});
