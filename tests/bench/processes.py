"""The peers at small budgets: Gaussian processes that choose the trials which most reduce the integrated variance."""
import warnings
from collections.abc import Callable
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel
from tables import Array


class Process(NamedTuple):
    mean: Callable[[Array], Array]
    covariance: Callable[[Array], Array]  # without the noise
    noise: float


def fit_sklearn(x: Array, y: Array, restarts: int = 1) -> Process:
    signal = ConstantKernel(1, (1e-2, 1e5)) * Matern(np.ones(x.shape[1]), (1e-2, 1e3), nu=2.5)
    model = GaussianProcessRegressor(
        signal + WhiteKernel(1e-2, (1e-8, 1)), normalize_y=True, n_restarts_optimizer=restarts, random_state=0
    ).fit(x, y)
    noise = model.kernel_.k2.noise_level * y.var()
    return Process(model.predict, lambda at: model.predict(at, return_cov=True)[1] - noise * np.eye(len(at)), noise)


def fit_botorch(x: Array, y: Array) -> Process:
    model = botorch.models.SingleTaskGP(torch.from_numpy(x), torch.from_numpy(y).unsqueeze(1))
    botorch.fit_gpytorch_mll(gpytorch.ExactMarginalLogLikelihood(model.likelihood, model))
    return Process(
        lambda at: model.posterior(torch.from_numpy(at)).mean.numpy(force=True),
        lambda at: model.posterior(torch.from_numpy(at)).distribution.covariance_matrix.numpy(force=True),
        model.likelihood.noise.item() * y.var(),
    )


Fitter = Callable[[Array, Array], Process]
PEERS: dict[str, Fitter] = {"scikit-learn": fit_sklearn}
if find_spec("botorch"):
    import botorch
    import gpytorch
    import torch

    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    fit_botorch(np.eye(3), np.arange(3.0))  # the first fit loads more modules, which is not to be timed
    PEERS["BoTorch"] = fit_botorch


def choose_batch(process: Process, candidates: Array, count: int) -> Array:
    covariance = process.covariance(candidates)
    chosen: list[int] = []
    while len(chosen) < count:
        variance = covariance.diagonal().clip(0) + process.noise
        reduction = np.einsum("ij,ij->j", covariance, covariance) / variance
        reduction[chosen] = 0
        best = int(reduction.argmax())
        covariance -= np.outer(covariance[best] / variance[best], covariance[best])
        chosen.append(best)
    return candidates[chosen]
