"""Ranked lists of retreats and Winter orders, which may be sent ahead of their phase. They are secret."""
