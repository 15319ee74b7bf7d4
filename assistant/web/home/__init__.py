"""The home page, and keeping notebooks."""

from flask import Blueprint

from assistant.web.home import moving, shelf

blueprint = Blueprint("home", __name__)

blueprint.get("/")(shelf.page)
blueprint.post("/notebooks/example")(shelf.example)
blueprint.post("/notebooks/<notebook_id>/delete")(shelf.delete)
blueprint.post("/notebooks/<notebook_id>/restore")(shelf.restore)
blueprint.get("/notebooks/<notebook_id>/export")(moving.export)
blueprint.get("/export")(moving.export_everything)
blueprint.get("/export/left-out")(moving.left_out)
blueprint.post("/notebooks/import")(moving.import_file)
blueprint.post("/recovery")(moving.recover)
blueprint.post("/recovery/code")(moving.show_code)
