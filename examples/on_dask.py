"""Simulates on a local Dask cluster. For a real one, give Client the scheduler's address."""

import json
import sys

from distributed import Client, LocalCluster

from raspad.bots.simulation import simulate

if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 20
    cluster = LocalCluster(host="127.0.0.1", dashboard_address=None, threads_per_worker=1, n_workers=2)
    with cluster, Client(cluster) as client:
        print(json.dumps(simulate("dissolution", games, executor=client.get_executor()), indent=2))
