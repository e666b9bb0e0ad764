FROM python:3.12-slim

RUN useradd --uid 1000 sitch && install -d -o sitch -m 700 /data
WORKDIR /app
COPY requirements/app.txt requirements/app.txt
RUN pip install --no-cache-dir --requirement requirements/app.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

USER sitch
WORKDIR /data
ENV SITCH_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
CMD ["sitch", "--host", "0.0.0.0", "--port", "8000", "--no-browser"]
