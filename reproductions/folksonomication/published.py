"""The paper's figures, as printed, and the films and tags that it names."""

TABLE_2 = {"Train": (11862, 71, 2.97, 42.36, 893.39), "Test": (2966, 71, 3.04, 42.61, 907.96)}

TABLE_3 = {
    "Most frequent": "3 29.7 4.23  5 28.4 14.08  10 28.4 13.73",
    "Random": "71 4.2 4.21  71 6.4 15.04  71 6.6 14.36",
    "Hand-crafted": "47 37.3 10.52  52 37.3 16.77  - - -",
    "CNN": "24 36.8 7.99  26 36.7 12.62  27 31.3 24.52",
    "CNN with class weights": "49 34.9 9.85  55 35.7 14.94  67 30.8 26.86",
    "CNN-FE": "58 36.9 9.40  65 36.7 14.11  70 31.1 24.76",
    "CNN-FE with vectors": "53 37.3 10.00  59 36.8 15.47  63 30.6 26.45",
}
"""Tags learned, F1 and tag recall, of the top 3, 5 and 10."""

TABLE_4 = {"Synopses": "28 29.3 8.04  35 38.7 15.70", "Scripts": "19 29.8 5.16  26 37.0 9.27"}
TABLE_5 = {(4, 5): "40", (2, 3): "47.5", (1,): "11.25", (0,): "-"}
"""The percentage of films whose script and synopsis share so many of their five tags."""

TABLE_1_FILMS = {
    "The Matrix": "tt0133093",
    "Batman Beyond: Return of the Joker": "tt0233298",
    "Luther": "tt0309820",
    "American Pie": "tt0163651",
}
TABLE_6_FILMS = {
    "A Nightmare on Elm Street 5": "tt0097981",
    "EDtv": "tt0131369",
    "Toy Story": "tt0114709",
    "Margot at the Wedding": "tt0757361",
}
FIGURE_3_FILMS = {"Arthur": "tt0082031", "Messiah of Evil": "tt0071396"}

HELPED_TAGS = ("absurd", "cruelty", "thought-provoking", "claustrophobic")
HURT_TAGS = ("blaxploitation", "alternate history", "historical fiction", "sci-fi")
CHALLENGING_TAGS = (
    *("stupid", "grindhouse film", "blaxploitation", "magical realism"),
    *("brainwashing", "plot twist", "allegory"),
)
