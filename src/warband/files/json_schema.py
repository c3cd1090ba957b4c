"""The JSON Schema of encounter files, from the same keys that check them."""

from dataclasses import replace
from typing import Any

from warband.core.keys import Key, overlaid
from warband.files.encounter import top_keys
from warband.files.schema import adapter
from warband.rules import SYSTEMS, system_named


def encounter_schema() -> dict[str, Any]:
    cases = []
    definitions: dict[str, Any] = {}
    for name in SYSTEMS:
        system = system_named(name)
        # `from` may supply any of a unit's keys.
        unit_keys = tuple(replace(key, required=False) for key in system.unit_keys)
        keys = overlaid(top_keys(system), Key("units", "records", "Who fights.", keys=unit_keys))
        schema = adapter(keys).json_schema(ref_template=f"#/$defs/{name}.{{model}}")
        definitions |= {f"{name}.{model}": part for model, part in schema.pop("$defs", {}).items()}
        cases.append({"if": {"properties": {"system": {"const": name}}}, "then": schema})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Warband encounter",
        "type": "object",
        "required": ["system"],
        "properties": {"system": {"enum": list(SYSTEMS)}},
        "allOf": cases,
        "$defs": definitions,
    }
