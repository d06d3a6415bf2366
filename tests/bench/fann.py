"""The FANN library as a peer. Every call covers a whole table, so that no time is spent in Python."""
from ctypes import CDLL, POINTER, Structure, c_float, c_int, c_uint, c_void_p, memmove

import numpy as np
from tables import Array

LINEAR, TANH = 0, 5  # of enum fann_activationfunc_enum
INCREMENTAL = 0  # of enum fann_train_enum; its batch methods need many times the epochs on a large table
SQUARED_ERROR = 0  # of enum fann_errorfunc_enum
RATE = 0.1  # the best of those tried


class TrainData(Structure):
    """struct fann_train_data. The rows that `input` and `output` point to lie one after another."""

    _fields_ = [("errno_f", c_int), ("error_log", c_void_p), ("errstr", c_void_p), ("sizes", c_uint * 3),
                ("input", POINTER(c_void_p)), ("output", POINTER(c_void_p))]


fann = CDLL("libfloatfann.so.2")
fann.fann_create_standard_array.restype = fann.fann_create_train.restype = c_void_p
fann.fann_test_data.restype = c_float


def load_rows(x: Array, y: Array) -> c_void_p:
    address = fann.fann_create_train(len(x), x.shape[1], 1)
    data = TrainData.from_address(address)
    for rows, values in (data.input, x.astype(np.float32)), (data.output, y.astype(np.float32)):
        memmove(rows[0], values.tobytes(), values.nbytes)
    return c_void_p(address)


class Net:
    def __init__(self, inputs: int, width: int, depth: int) -> None:
        sizes = [inputs, *[width] * depth, 1]
        self.net = c_void_p(fann.fann_create_standard_array(len(sizes), (c_uint * len(sizes))(*sizes)))
        fann.fann_set_activation_function_hidden(self.net, TANH)
        fann.fann_set_activation_function_output(self.net, LINEAR)
        fann.fann_set_training_algorithm(self.net, INCREMENTAL)
        fann.fann_set_train_error_function(self.net, SQUARED_ERROR)
        fann.fann_randomize_weights(self.net, c_float(-0.5), c_float(0.5))

    def train_epoch(self, rows: c_void_p, pace: float) -> None:
        fann.fann_set_learning_rate(self.net, c_float(pace * RATE))
        fann.fann_train_epoch(self.net, rows)

    def rmse(self, rows: c_void_p) -> float:
        return float(fann.fann_test_data(self.net, rows)) ** 0.5
