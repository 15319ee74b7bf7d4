"""The home page, and keeping notebooks."""

from flask import Blueprint

from assistant.web.home import files, recovery, shelf

blueprint = Blueprint("home", __name__)

blueprint.get("/")(shelf.page)
blueprint.post("/notebooks/example")(shelf.example)
blueprint.post("/notebooks/<notebook_id>/delete")(shelf.delete)
blueprint.post("/notebooks/<notebook_id>/restore")(shelf.restore)
blueprint.get("/notebooks/<notebook_id>/export")(files.export)
blueprint.get("/export")(files.export_everything)
blueprint.get("/export/left-out")(files.left_out)
blueprint.post("/notebooks/import")(files.import_file)
blueprint.post("/recovery")(recovery.recover)
blueprint.post("/recovery/code")(recovery.show_code)
