apiVersion: v2
name: shop
description: A small release to try podfate on
version: 1.0.0
