"""What the bot has shown everyone in a channel."""

from collections import defaultdict


class PostHistory:
    """Finds public messages by anything that they have shown, even if since edited or deleted."""

    def __init__(self, channel):
        self._texts, self._buttons = defaultdict(set), defaultdict(set)  # by message
        channel.watchers.append(self._watch)

    def saying(self, words):
        """The messages that have had these words, oldest first."""
        return [m for m, texts in self._texts.items() if any(words in text for text in texts)]

    def with_button(self, prefix):
        """Each message that has had a button whose id starts so, with the greatest such id."""
        return [
            (message, max(ids))
            for message, buttons in self._buttons.items()
            if (ids := [each for each in buttons if each.startswith(prefix)])
        ]

    def _watch(self, message):
        if not message.ephemeral:
            self._texts[message].add(message.text)
            self._buttons[message].update(message.buttons())
