// A person's browser spends the link at once; a chat preview, which runs no script, does not.
const form = document.getElementById("login");

function logIn() {
  history.replaceState(null, "", location.pathname);
  form.querySelector("button").disabled = true; // a second submission would find the link spent
  form.submit();
}

if (document.prerendering) document.addEventListener("prerenderingchange", logIn);
else logIn();
