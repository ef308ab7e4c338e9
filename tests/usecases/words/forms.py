"""Reading and submitting a form."""

from tests.tavern import Said


def boxes(opened):
    assert opened.result.modal, opened
    fields = [row["component"] for row in opened.result.modal["components"]]
    return {field["custom_id"]: field for field in fields}


async def submit(person, opened, **typed):
    values = {key: box.get("value") or "" for key, box in boxes(opened).items()}
    assert typed.keys() <= values.keys()
    return Said(await person.member.submit_modal(opened.result, values | typed))
