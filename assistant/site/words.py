"""What the site's own page says before Python runs. It is built in every language."""

from assistant.language import Message

GONE = Message("This browser has removed Casefile's own files. Go online, close Casefile and open it again.")
# The state that the page is in, what it says then, and its button.
_AGAIN = Message("Try again")
STATES: dict[str, tuple[Message, Message | None]] = {
    "downloading": (Message("Casefile is being put on this phone. After that it needs no connection."), None),
    "starting": (Message("Casefile is starting…"), None),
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
