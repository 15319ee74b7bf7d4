"""The app as every test makes it: with seeded dice, and with errors that reach the test."""

from assistant.game.driver import Dealer
from assistant.web import create_app
from assistant.web.context import Settings


def new_app(folder, **settings):
    app = create_app(Settings(folder, dealer=Dealer(seed=1), **settings))
    app.testing = True
    return app
