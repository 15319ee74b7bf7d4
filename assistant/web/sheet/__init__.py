"""The pages of a sheet, which the notebook and the virtual game share."""

from assistant.web.sheet.views import add_sheet_routes

__all__ = ["add_sheet_routes"]
