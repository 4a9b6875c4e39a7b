"""The guide to the rules: a short page for each idea, with the numbers of the variant that it is asked about."""

from raspad.guide.topics import Topic, all_topics, find, topic_named, topics_for

__all__ = ["Topic", "all_topics", "find", "topic_named", "topics_for"]
