"""A record or a pack that is not plain text is refused for that, and not for its syntax."""

import pytest

from euchre.records.classic_pack import read_pack
from euchre.records.egn_reader import read_record
from euchre.refusal import Refusal


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    ("read", "text"), [(read_pack, "Nine of Spades\n"), (read_record, '{"deals": []}')]
)
def test_utf_16_without_its_mark_is_refused_for_its_encoding(read, text, encoding):
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        read(text.encode(encoding))
