"""The words by which Fabula tells an English story from anything else."""

from functools import cache
from pathlib import Path

ENGLISH_FILE = Path(__file__).parents[1] / "data" / "english.txt"

GRAMMAR = """
    the and of his with that she they their from who when but by after into him them it this
    which while has have are be been not where what will can must about before out up one two
    three there then than only its you your we our would could should how why between through
    against during without back off were had does each other both some our because until
"""
"""English function words that are not also common words of another language."""

FOREIGN = """
    les des une un et est dans pour qui que sur avec il elle ils elles au aux ses sa leur leurs
    mais ou où ce cette ces se ne pas sont être été après chez très lui qu lorsque alors tout
    una uno unos por para su sus es en como pero más cuando está sobre entre lo muy tras donde
    um uma não seu sua seus com em na ao são mais ele ela pelo pela quando depois
    che gli non della delle nel nella sono suo alla dei più anche dopo viene è
    und ein eine einen einem einer eines ist nicht mit sich auf für dem sie er wird zu nach bei
    aus auch als im sein seine seiner seinen ihr ihre ihren dass durch zum zur über wie
    het een zijn niet voor naar hij zij ze wordt maar haar dat op te uit aan ook
    och att är som på ett hon han inte för og ikke til af av det har sig hans hennes
    się nie jest że jego jej przez ale oraz który která který jako je při což sau și în cu pe
    bir ve bu için ile çok olan sonra egy az és hogy ja että hän ei joka kun
    yang untuk dengan tidak dari seorang ini itu ang ng mga của và một là người những
    hai ki ke ko aur mein ek
"""
"""Function words of other languages written in Latin letters."""

PARTICLES = """
    de la le du del di da do dos das van von der den el al los las san ben bin ibn abu
    b c d e f g h j k l m n o p q r s t u v w x y z
"""
"""Parts of names, initials and stubs such as the s of "it's", which tell no language."""

PLACEHOLDER = """
    n a na nan null none nil tba tbd tbc todo no not yet plot synopsis overview summary
    description story storyline text details information info available unavailable unknown
    undisclosed missing found provided given known added add announced coming soon under wraps
    kept being currently is are has have been was the this at time moment for of to be there
    movie film title episode we don t do an translated in english see full help us expand our
    database by adding one it looks like any more empty applicable page present
    know what about first
"""
"""A text made of these alone ("N/A", "No overview found") stands in for a missing plot."""


@cache
def english_words() -> bytes:
    """Some 30,000 common English words, names left out, one on each line."""
    return ENGLISH_FILE.read_bytes()
