"""The text and code that end each part, putting the learner's functions to use."""

SPLITS = (
    """
    Your `best_split` finds the best question about each measurement of the penguins, and your
    `gini` and `gain_ratio` score it. A low Gini is good, and so is a high ratio. Do they agree
    on the winner?
    """,
    """
    import matplotlib.pyplot as plt

    from coursekit import datasets, style

    style.use()
    penguins = datasets.penguins()
    species = penguins.y
    print(f"Before any split: Gini {gini(species):.2f}, entropy {entropy(species):.2f} bits")
    fig, axes = plt.subplots(4, figsize=(6, 7.5))
    for column, ax in enumerate(axes):
        values = penguins.X[:, column]
        threshold = best_split(penguins.X, species, [column])[1]
        left = values <= threshold
        cost = sum(side.mean() * gini(species[side]) for side in (left, ~left))
        ratio = gain_ratio(species, left.astype(int))
        ax.hist([values[species == k] for k in range(3)], 30, stacked=True, label=penguins.classes)
        ax.axvline(threshold, color=style.BLACK, linestyle="--")
        ax.set(xlabel=penguins.features[column], ylabel="Birds")
        ax.set_title(f"Gini left over {cost:.2f}, gain ratio {ratio:.2f}")
    fig.legend(*ax.get_legend_handles_labels(), loc="outside upper center", ncols=3)
    plt.show()
    """,
)

FOREST = (
    """
    These boundaries on the breast cancer data come from your own trees and your own forest.
    Switch between the training sets with one tree, and then with the forest. A hundred trees
    may take a few seconds to grow.
    """,
    """
    from IPython.display import display

    from coursekit.demos.forest import decision_boundary

    display(decision_boundary(grow_tree=grow_tree, random_forest=random_forest))
    """,
)

VARIANCE = (
    """
    We cut a large health survey, less the rows that chapter 7 tests on, into training sets of
    200 rows. Your `tree_correlation` sees forests of only 5 trees, and your `ensemble_variance`
    then forecasts the variance of larger forests, grown on other rows. The dots are what really
    happens.
    """,
    """
    import matplotlib.pyplot as plt
    from sklearn.ensemble import RandomForestRegressor

    from coursekit import clinic_study, datasets, style

    style.use()
    health = datasets.randhie()
    visits = np.log1p(health.y)
    shuffled_rows = np.random.default_rng(0).permutation(clinic_study.development_rows())
    survey_points = health.X[shuffled_rows[-150:]]


    def survey_forests(rows, size):
        block = []
        for seed, own in enumerate(rows.reshape(-1, 200)):
            model = RandomForestRegressor(size, random_state=seed).fit(health.X[own], visits[own])
            block.append([tree.predict(survey_points) for tree in model.estimators_])
        return np.array(block)


    rho, sigma2 = tree_correlation(survey_forests(shuffled_rows[:6000], 5))
    larger = survey_forests(shuffled_rows[6000:9000], 30)
    sizes, tried = range(1, 31), [1, 2, 3, 5, 10, 20, 30]
    measured = [larger[:, :size].mean(axis=1).var(axis=0, ddof=1).mean() for size in tried]
    fig, ax = plt.subplots()
    ax.plot(sizes, [ensemble_variance(rho, sigma2, size) for size in sizes], label="Your forecast")
    ax.plot(tried, measured, "o", color=style.BLACK, label="Measured")
    ax.axhline(rho * sigma2, color=style.GREY, linestyle=":", label="Your floor")
    ax.set(xlabel="Number of trees", ylabel="Variance of the forest", ylim=(0, None))
    ax.set_title(f"ρ = {rho:.2f}, σ² = {sigma2:.2f}")
    ax.legend()
    plt.show()
    """,
)

BOOSTING = (
    """
    Your `boost` learns the fuel economy of cars from small trees, and your
    `permutation_importance` asks it, on cars that it has not seen, what it relies on. Four of
    these features all measure the size of the car, so remember that they can hide each other.
    """,
    """
    import matplotlib.pyplot as plt

    from coursekit import datasets, learners, style

    style.use()
    cars = datasets.auto()
    shuffler = np.random.default_rng(0)
    seen, unseen = np.split(shuffler.permutation(len(cars.y)), [260])
    model = boost(learners.tree_regressor(max_depth=2), cars.X[seen], cars.y[seen], 40, 0.2)


    def squared_error(y, y_pred):
        return np.mean((y - y_pred) ** 2)


    X_unseen, y_unseen = cars.X[unseen], cars.y[unseen]
    rises = [
        permutation_importance(model, X_unseen, y_unseen, squared_error, shuffler) for _ in range(5)
    ]
    fig, ax = plt.subplots()
    ax.barh(cars.features, np.mean(rises, axis=0))
    ax.set_xlabel("Rise in mean squared error when shuffled")
    ax.set_title(f"MSE with no shuffle: {squared_error(y_unseen, model(X_unseen)):.1f}")
    plt.show()
    """,
)
