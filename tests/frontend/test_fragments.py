from django.template import Context, Template
from django.utils import translation


def render(source, **context):
    return Template("{% load fragments %}" + source).render(Context(context))


def test_a_cached_part_follows_the_language_and_its_values_but_never_the_page():
    resign = '{% include_cached "fricelle/site/resign.html" question=question %}'
    assert "Keep playing" in render(resign, question="Sure?")
    assert "&lt;Really&gt;" in render(resign, question="<Really>")
    assert "Ann" not in render(resign, question="Other?", consequence="Ann")
    with translation.override("nb"):
        assert "Keep playing" not in render(resign, question="Sure?")
