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
CMD ["sitch", "--host", "0.0.0.0", "--port", "8000", "--no-browser"]
