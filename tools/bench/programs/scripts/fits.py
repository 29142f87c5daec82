"""Times one of scikit-learn's fits, with ORDER features. Usage: fits.py NAME ORDER WARM_CALLS"""

from typing import Any

import numpy as np

from timed_calls import Array, Work, distance, main, norm, random, times

CLUSTERS = 8


def sample_count(features: int) -> int:
    """About four for each feature, and as many for each cluster."""
    return CLUSTERS * (features // 2 + 1)


def clustered(features: int) -> Array:
    """Samples in clusters that lie far apart. Sample i belongs to cluster i % CLUSTERS."""
    samples = random(sample_count(features) // CLUSTERS, CLUSTERS, features)
    samples += 100 * random(CLUSTERS, features)
    samples[:, :, 0] += 200 * np.arange(CLUSTERS)
    return samples.reshape(-1, features)


def ridge(features: int) -> Work:
    from sklearn.linear_model import Ridge

    x, y = random(sample_count(features), features), random(sample_count(features))

    def errors(model: Any) -> list[float]:
        gradient = times(x.T, times(x, model.coef_) + model.intercept_ - y) + model.alpha * model.coef_
        return [norm(gradient) / (norm(x) * norm(y))]

    return Work(lambda: Ridge().fit(x, y), errors)


def pca(features: int) -> Work:
    from sklearn.decomposition import PCA

    x = clustered(features)
    x -= x.mean(axis=0)
    probe = random(min(features, CLUSTERS - 1))

    def errors(model: Any) -> list[float]:
        # The components are orthonormal eigenvectors of the covariance.
        mixture = times(model.components_.T, probe)
        stretched = times(model.components_.T, model.explained_variance_ * probe)
        return [
            distance(stretched, times(x.T, times(x, mixture)) / (len(x) - 1)),
            distance(times(model.components_, mixture), probe),
        ]

    # The randomised solver alternates between NumPy's OpenBLAS and SciPy's, whose threads compete for the cores. Its
    # time then varies fivefold from call to call, which hides any difference that Ballast makes.
    return Work(lambda: PCA(len(probe), svd_solver="covariance_eigh").fit(x), errors)


def kmeans(features: int) -> Work:
    from sklearn.cluster import KMeans

    x = clustered(features)
    centres = x.reshape(-1, CLUSTERS, features).mean(axis=0)
    return Work(
        lambda: KMeans(CLUSTERS, init=x[:CLUSTERS], n_init=1).fit(x),
        lambda model: [distance(model.cluster_centers_, centres)],
    )


if __name__ == "__main__":
    main({program.__name__: program for program in (ridge, pca, kmeans)})
