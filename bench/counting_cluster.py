"""The closed tours of 8x8, counted by two Dask workers of one thread each.

usage: counting_cluster.py FOLDER
"""

import sys

import knighttour
from distributed import Client

if __name__ == "__main__":
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        print(knighttour.count(8, work_dir=sys.argv[1], client=client, memory="512M"))
