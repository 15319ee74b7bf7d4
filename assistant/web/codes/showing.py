"""“Invite the table” on the phone alone."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.language import Message
from assistant.service import codes
from assistant.sharing.codes.passing import code_for
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.links import dense_qr_svg, shareable
from assistant.web.notebook.access import own_notebook
from assistant.web.preferences import language


def invite(notebook_id: str) -> ResponseReturnValue:
    with database().write() as db:
        notebook = own_notebook(db, notebook_id)
        codes.share(db, owner(), notebook, codes.game_of(notebook))
    return redirect(url_for("codes.invitation", notebook_id=notebook_id), 303)


def invitation(notebook_id: str) -> ResponseReturnValue:
    with database().read() as db:
        notebook = own_notebook(db, notebook_id)
        own = codes.own_log(db, notebook)
    code = code_for(codes.game_of(notebook), own.public)
    # The site's page opens the app's page that follows its #.
    start = shareable() + "#" + url_for("codes.scan").removeprefix(request.script_root) + "/"
    return render_template(
        "codes/invite.html",
        notebook_id=notebook_id,
        link=start + code,
        qr=dense_qr_svg(start, code, Message("QR code that holds this game").text(language())),
        turns=len(own.public.turns),
        is_mended=own.is_mended,
    )
