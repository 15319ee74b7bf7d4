"""What the site's own page says before Python runs. It is built in every language."""

from assistant.language import Message

GONE = Message("This browser has removed Casefile's own files. Go online, close Casefile and open it again.")
# The state that the page is in, what it says then, and its button.
_AGAIN = Message("Try again")
STATES: dict[str, tuple[Message, Message | None]] = {
    "downloading": (Message("Casefile is being put on this phone. After that it needs no connection."), None),
    "starting": (Message("Casefile is starting…"), None),
    "home-screen": (
        Message(
            "Put Casefile on the home screen first. In the browser, an iPhone clears your games after a "
            "week unused.\n\n1. Tap Share in the browser's menu.\n2. Tap “Add to Home Screen”.\n3. Open "
            "Casefile from there."
        ),
        Message("Play in the browser anyway"),
    ),
    "invited": (
        Message(
            "Join from Casefile on the home screen. In the browser, an iPhone clears your games after a "
            "week unused.\n\n1. If it isn't there yet, tap Share in the browser's menu, and then “Add to "
            "Home Screen”.\n2. Open it, and tap “Scan a game's code”.\n3. Scan this invitation again, or "
            "paste its link."
        ),
        Message("Join in the browser anyway"),
    ),
    "lost": (
        Message(
            "Casefile has lost touch with the phone's storage. What was saved is kept, but your last tap "
            "may not have counted. If it happens again, close Casefile altogether and open it anew."
        ),
        Message("Carry on"),
    ),
    "cleared": (
        Message(
            "The browser has cleared Casefile's storage, and only this page still has your games. Save a "
            "copy before you close it, and then import that in Casefile."
        ),
        Message("Save a copy"),
    ),
    "elsewhere": (Message("Casefile is open in another tab. Everything is saved."), Message("Use it here")),
    "unreachable": (
        Message("The download didn't finish. Check the connection. What has arrived is kept."),
        _AGAIN,
    ),
    "full": (Message("There is no room for Casefile on this phone. Free about 100 MB."), _AGAIN),
    "blocked": (
        Message(
            "This browser doesn't let Casefile save anything. Leave private browsing, or allow this site "
            "to store data."
        ),
        _AGAIN,
    ),
    "insecure": (Message("Casefile runs on the phone only from an address that begins with https://."), None),
    "unsupported": (
        Message(
            "This browser can't run Casefile. It needs iOS 16.4, Chrome 111 or Firefox 121, or newer, with "
            "JavaScript on and Lockdown Mode off. Any games that are saved here are kept."
        ),
        None,
    ),
    "newer": (
        Message("Your games were saved by a newer Casefile, and are left as they are. Go online to update."),
        _AGAIN,
    ),
    "failed": (Message("Casefile stopped unexpectedly. Nothing that was saved is lost."), _AGAIN),
}
