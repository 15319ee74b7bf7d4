"""Gives the build's fetches from npm the system's certificates. python.org's build for macOS has none."""

from typing import Any

import truststore
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SystemCertificates(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        truststore.inject_into_ssl()
