"""The sheet, which the notebook and the virtual game share."""

from assistant.web.sheet.render import render_sheet
from assistant.web.sheet.routes import add_sheet_routes
from assistant.web.sheet.source import SheetSource

__all__ = ["SheetSource", "add_sheet_routes", "render_sheet"]
