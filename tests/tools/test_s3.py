"""Uploads by boto3 to moto's S3, in this process. It needs the packages boto3, moto and awscrt."""

import json
import os

import boto3
from awscrt import checksums
from boto3.s3.transfer import TransferConfig
from harness import MIB, ToolTest, b64, noise
from moto import mock_aws

os.environ |= {"AWS_EC2_METADATA_DISABLED": "true", "AWS_DEFAULT_REGION": "us-east-1"}


@mock_aws
class Uploads(ToolTest):
    def upload(self, size, part_size, algorithm):
        """What head-object says of it."""
        self.write("f", noise(size))
        s3 = boto3.client("s3")
        s3.create_bucket(Bucket="bucket")
        config = TransferConfig(multipart_chunksize=part_size, preferred_transfer_client="classic")
        extra = {"ChecksumAlgorithm": algorithm}
        s3.upload_file("f", "bucket", "f", ExtraArgs=extra, Config=config)
        return s3.head_object(Bucket="bucket", Key="f", ChecksumMode="ENABLED")

    def test_what_s3_records_is_written_and_verified(self):
        for size, part_size in (
            (100, 8 * MIB),
            (6 * MIB, 5 * MIB),
            (8 * MIB, 8 * MIB),
            (10 * MIB, 16 * MIB),
            (21 * MIB, 5 * MIB),
            (21 * MIB, 10_000_000),
        ):
            # moto computes a CRC-32 where it is asked for a CRC-32C.
            for algorithm in ("CRC32", "SHA1", "SHA256"):
                head = self.upload(size, part_size, algorithm)
                count = "".join(head["ETag"].strip('"').partition("-")[1:])
                for field, name in (("ETag", "etag"), (f"Checksum{algorithm}", algorithm)):
                    with self.subTest(size=size, part_size=part_size, field=field):
                        # It leaves the count off a checksum, as one of S3's calls does.
                        value = head[field].strip('"').removesuffix(count) + count
                        options = ("-a", f"s3-{name}", f"--part-size={part_size}", "--no-names")
                        self.assert_passes(self.lanesum(*options, "f"), f"{value}\n")
                        pasted = [value] if part_size % MIB else [value, head[field]]
                        for line in (f'"{field}": {json.dumps(each)},' for each in pasted):
                            self.assert_passes(self.lanesum("--quiet", "--expect", line, "f"), "")

    def test_the_crcs_that_moto_lacks_are_those_of_aws_own_library(self):
        data = noise(20 * MIB)
        self.write("f", data)
        parts = [data[at : at + 8 * MIB] for at in range(0, len(data), 8 * MIB)]
        joined = b"".join(checksums.crc32c(part).to_bytes(4, "big") for part in parts)
        composite = b64(checksums.crc32c(joined).to_bytes(4, "big"))
        self.assert_passes(self.lanesum("-as3-crc32c", "f"), f"{composite}-3  f\n")
        whole = b64(checksums.crc64nvme(data).to_bytes(8, "big"))
        self.assert_passes(self.lanesum("-acrc64nvme", "--base64", "f"), f"{whole}  f\n")
