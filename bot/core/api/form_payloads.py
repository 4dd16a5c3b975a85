"""A `Form` as the JSON of a response."""

from bot.core.api.payloads import Json
from bot.core.screens.form import ChoiceInput, Form, FormInput, MemberInput, TextInput

_CHOICE, _TEXT, _MEMBER, _LABEL = 3, 4, 5, 18  # component types


def form_json(form: Form) -> Json:
    components = list(map(_labelled, form.inputs))
    return {"title": form.title, "custom_id": form.custom_id, "components": components}


def _labelled(item: FormInput) -> Json:
    control = {"custom_id": item.key, "required": item.required, **_control(item)}
    hint = {"description": item.hint} if item.hint else {}
    return {"type": _LABEL, "label": item.label, "component": control, **hint}


def _control(item: FormInput) -> Json:
    match item:
        case TextInput():
            box = {"type": _TEXT, "style": 1 + item.several_lines, "max_length": item.longest}
            return {**box, "value": item.value} if item.value else box
        case MemberInput():
            return {"type": _MEMBER, "min_values": int(item.required)}
        case ChoiceInput():
            return {
                "type": _CHOICE,
                "options": [_option(option, item.chosen) for option in item.options],
                "min_values": int(item.required),
                "max_values": item.most,
            }


def _option(option: tuple[str, ...], chosen: tuple[str, ...]) -> Json:
    described = dict(zip(("value", "label", "description"), option, strict=False))
    return {**described, "default": option[0] in chosen}
